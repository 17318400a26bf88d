package hpcbudget.formats.api;

import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.service.AuditService;
import hpcbudget.core.app.service.ExplainService;
import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.policy.Admission;
import hpcbudget.formats.stored.SharedForms;
import java.util.List;
import org.mapstruct.BeanMapping;
import org.mapstruct.Mapper;

/** For the public records whose components have the same names as the core's. If one is renamed, the build stops. */
@Mapper(config = SharedForms.class)
public interface ApiMapper {
    ApiMapper INSTANCE = new ApiMapperImpl();

    RatesJson json(RateDraft draft);

    StatusJson.SizeReport json(ClusterSize size);

    RateDraft draft(RatesJson json);

    List<FunctionReply.CheckResult> results(List<Check> checks);

    List<Check> checks(List<FunctionReply.CheckResult> results);

    @BeanMapping(ignoreUnmappedSourceProperties = {"status", "ofJob"})
    JobsJson.Reasons json(ExplainService.Reasons reasons);

    List<LedgerJson.Change> changes(List<AuditService.Line> lines);

    StatusJson.AdmitsReport json(Admission admits);
}
